package lesson_test

import (
	"testing"

	"matrizoculta/internal/lesson"
)

func TestALessonTakesFiftyMinutes(t *testing.T) {
	for _, l := range lesson.All() {
		if minutes := l.StartOf(len(l.Slides)); minutes != 50 {
			t.Errorf("%s takes %d", l.ID, minutes)
		}
	}
}
