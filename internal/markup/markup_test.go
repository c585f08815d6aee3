package markup_test

import (
	"fmt"
	"strings"
	"testing"

	"matrizoculta/internal/markup"
)

func ExampleMath() {
	fmt.Println(markup.Math(`m_{1, 2} = 3`))
	fmt.Println(markup.Math(`\frac{−1,5}{\mu^2}`))
	// Output:
	// <math><msub><mi>m</mi><mrow><mn>1</mn><mo>,</mo><mn>2</mn></mrow></msub><mo>=</mo><mn>3</mn></math>
	// <math><mfrac><mrow><mn>−1,5</mn></mrow><mrow><msup><mi>μ</mi><mn>2</mn></msup></mrow></mfrac></math>
}

func ExampleInline() {
	fmt.Println(markup.Inline("**if** $a_i < b_i$"))
	fmt.Println(markup.Inline("$a$, see [this](/?a=1&b=2)"))
	// Output:
	// <strong>if</strong> <math><msub><mi>a</mi><mi>i</mi></msub><mo>&lt;</mo><msub><mi>b</mi><mi>i</mi></msub></math>
	// <math><mi>a</mi></math>, see <a href="/?a=1&amp;b=2">this</a>
}

func TestWhatIsNotUnderstoodIsMarked(t *testing.T) {
	for _, tex := range []string{`\nonsense`, `a & b`, `x_`, `\frac{1}`, `\`} {
		if got := markup.Math(tex); !strings.Contains(got, "<merror>") {
			t.Errorf("Math(%q) = %s", tex, got)
		}
	}
}
