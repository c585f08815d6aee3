"""Writes the pictures in this folder, with Pillow: one upright scene, stored in each orientation and format."""

from PIL import Image

scene = Image.new("RGB", (48, 32), "white")
scene.paste("red", (0, 0, 24, 16))
scene.paste("lime", (24, 0, 48, 16))
scene.paste("blue", (0, 16, 24, 32))

# What a camera does to the scene for each orientation, which is the inverse of what a viewer must do.
T = Image.Transpose
STORED = {
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}
for orientation, turn in STORED.items():
    exif = Image.Exif()
    exif[0x0112] = orientation
    exif[0x010F] = "SecretCamera"
    for extension in ["jpg", "png", "webp"] if orientation == 6 else ["jpg"]:
        scene.transpose(turn).save(f"turned-{orientation}.{extension}", exif=exif, quality=95)
scene.convert("CMYK").save("turned-none-cmyk.jpg", quality=95)
scene.save("turned-none-progressive.jpg", progressive=True, quality=95)
scene.quantize(4).save("turned-none-palette.png")
