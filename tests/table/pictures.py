from io import BytesIO

from PIL import ExifTags, Image

from fracas.scenario.pictures import WIDE, encode


def kept(sent):
    """A picture's bytes as a table keeps them."""
    return encode(BytesIO(sent), WIDE).data


def animation(kind="GIF"):
    return photo(kind=kind, save_all=True, append_images=[Image.new("RGB", (64, 32), "blue")])


def photo(colour="red", size=(64, 32), kind="JPEG", mode="RGB", **saved):
    Image.new(mode, size, colour).save(file := BytesIO(), kind, **saved)
    return file.getvalue()


def from_a_phone():
    """Taken on its side, at a known place."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "XYZZY"
    exif[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    return photo(size=(4000, 3000), exif=exif, xmp=b"XYZZY", comment="XYZZY")
