"""What becomes of a picture's file. Each list of them is encoded by one process."""

import struct
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.scenario.pictures import LOST_FRAMES, WIDE, BadPicture, encode_all, is_encoded
from tests.sizes import slow
from tests.table.pictures import animation, from_a_phone, kept, photo

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
HEIC = Path(__file__).with_name("on-its-side.heic").read_bytes()  # red beside blue, to be turned


def encoded(files, **how):
    return encode_all([(BytesIO(each), WIDE) for each in files], **how)


def opened(files):
    return [Image.open(BytesIO(each.data)) for each in encoded(files)]


def red_as_blue():
    return SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def cyan_as_grey():
    """A CMYK profile under which cyan has a lightness of 50, and no hue."""
    identity = struct.pack(">9i", *(65536 * (place % 4 == 0) for place in range(9)))
    corners = [255, *[0] * 7, 128, *[0] * 7]  # paper is white, and any other ink black
    ramp = bytes(range(256))
    table = (
        b"mft1"
        + bytes(4)
        + bytes((4, 3, 2, 0))
        + identity
        + ramp * 4
        + b"".join(bytes((lightness, 128, 128)) for lightness in corners)
        + ramp * 3
    )
    body = struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table
    kind = b"\2\0\0\0prtrCMYKLab "
    return struct.pack(">I4x", 128 + len(body)) + kind + SRGB[24:128] + body


def drawing(ink):
    picture = Image.new("RGBA", (64, 32))
    picture.paste(ink, (32, 0, 64, 32))
    picture.save(file := BytesIO(), "WEBP", lossless=True)
    return file.getvalue()


def test_a_phones_picture_is_made_upright_and_small_and_forgets_where_it_was_taken():
    sent = [from_a_phone(), HEIC]
    jpeg, heic = opened(sent)
    assert (jpeg.format, jpeg.size, heic.size) == ("WEBP", (1200, 1600), (32, 64))
    assert heic.getpixel((16, 8)) == pytest.approx((255, 0, 0), abs=12)
    assert all(b"XYZZY" in each for each in sent)
    assert not {"exif", "xmp", "comment"} & {*jpeg.info, *heic.info}


def test_each_kind_keeps_its_colour_and_loses_its_profile():
    cyan = (255, 0, 0, 0)
    pixels = {
        photo((0, 0, 0, 0), kind="PNG", mode="RGBA"): (0, 0, 0, 0),
        photo(32768, kind="PNG", mode="I;16"): (128, 128, 128),
        photo((0, 0, 255), kind="GIF", mode="P"): (0, 0, 255),
        photo("black", kind="AVIF"): (0, 0, 0),
        photo((0, 0, 0, 0), mode="CMYK"): (255, 255, 255),
        photo((0, 0, 0, 255), mode="CMYK"): (0, 0, 0),
        photo(cyan, mode="CMYK"): (0, 174, 239),
        photo(cyan, mode="CMYK", icc_profile=cyan_as_grey()): (119, 119, 119),
        photo(cyan, mode="CMYK", icc_profile=SRGB): (0, 174, 239),
        photo("red", icc_profile=red_as_blue()): (0, 0, 255),
        photo("red", icc_profile=b"damaged" * 99_999): (255, 0, 0),
        photo("red", (3300, 400), "PNG"): (255, 0, 0),
    }
    for picture, pixel in zip(opened(pixels), pixels.values(), strict=True):
        corner = (picture.width - 1, picture.height - 1)
        assert picture.getpixel(corner) == pytest.approx(pixel, abs=4)
        assert "icc_profile" not in picture.info


def test_only_dark_ink_gets_a_backing_and_a_saved_adventure_loses_nothing_more():
    dark, light, plain = drawing("black"), drawing("white"), photo(kind="WEBP")
    profiled = photo(kind="WEBP", icc_profile=SRGB)
    backed, *same, bare = (p.data for p in encoded([dark, light, plain, profiled], may_keep=True))
    assert same == [light, plain]
    assert b"ICCP" in profiled and b"ICCP" not in bare
    assert Image.open(BytesIO(backed)).getpixel((5, 5)) == pytest.approx((246, 241, 230), abs=4)
    assert Image.open(BytesIO(backed)).getpixel((60, 5)) == pytest.approx((0, 0, 0), abs=4)


def test_only_an_animation_is_warned_of():
    sent = [animation(kind) for kind in ("GIF", "PNG", "WEBP", "MPO")] + [photo(kind="GIF")]
    warnings = [each.warnings for each in encoded(sent, may_keep=True)]
    assert warnings == [[LOST_FRAMES]] * 3 + [[]] * 2


def test_an_exports_picture_is_a_whole_webp_of_a_tables_size():
    for saved in ({}, {"lossless": True}, {"icc_profile": SRGB}):
        for size in ((WIDE, 3), (3, WIDE), (WIDE + 1, 3), (3, WIDE + 1)):
            assert is_encoded(photo(size=size, kind="WEBP", **saved)) == (WIDE in size)
    assert not any(map(is_encoded, (b"", photo(), photo(kind="WEBP")[:-2])))


REFUSED = {
    "not a picture": lambda: b"<svg onload='alert(1)'/>",
    "25 MB": lambda: bytes(limits.PICTURE_BYTES + 1),
    "can read": lambda: b"",
    "cut off": lambda: photo(size=(900, 900))[:2000],
    "64 megapixels": lambda: photo(0, (9000, 9000), "PNG", "1"),
    "32,000 pixels on each side": lambda: photo(0, (1, 32_001), "PNG", "1"),
}


@pytest.mark.parametrize("why", [*list(REFUSED)[:2], *slow(*list(REFUSED)[2:])])
def test_what_is_no_picture_or_too_large_is_refused(why):
    with pytest.raises(BadPicture, match=why) as refused:
        encoded([photo(), REFUSED[why]()])
    assert refused.value.place == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cap", "to"), [("PICTURE_MEMORY", 80 * 10**6), ("PICTURE_SECONDS", 0.001)]
)
def test_decoding_is_capped(monkeypatch, cap, to):
    sent = photo(size=(4100, 4000), kind="WEBP", lossless=True, method=0)
    monkeypatch.setattr(limits, cap, to)
    with pytest.raises(Refusal, match="more memory or time"):
        kept(sent)


@pytest.mark.slow
def test_the_server_does_not_load_pillow():
    program = (
        "import sys, fracas.web.app as app; app.front.bundled(); sys.exit('PIL' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.slow
def test_a_webp_of_eleven_megapixels_fits_under_the_cap():
    (kept_picture,) = opened([photo(size=(4000, 2750), kind="WEBP", lossless=True, method=0)])
    assert kept_picture.size == (WIDE, 1100)
