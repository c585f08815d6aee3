package dataset

import "matrizoculta/internal/photofile"

// Shape is a picture's height and width.
type Shape struct{ Rows, Cols int }

// IsPicture reports whether the dataset is one.
func (d Dataset) IsPicture() bool { return d.Reading.Picture != nil }

// ReadPicture makes the dataset a picture, and returns the file to store in place of the one that was sent.
func (d *Dataset) ReadPicture(content []byte) (file []byte, err error) {
	d.Photo, err = photofile.ReadReduced(content)
	if err != nil {
		return nil, err
	}
	d.Reading = Reading{Picture: &Shape{d.Photo.Rows, d.Photo.Cols}}
	return photofile.PNG(d.Photo, nil), nil
}
