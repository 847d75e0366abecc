"""The program that `pictures.py` runs to turn pictures into WebPs, under caps on memory and time.

It reads its caps and jobs as JSON. It prints a line of JSON as it turns to each picture, so the
last line names the one at fault, even if a decoder crashes. It imports nothing of Fracas's, so
that it starts quickly.
"""

import faulthandler
import json
import math
import os
import signal
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any, NoReturn

import pi_heif
from PIL import AvifImagePlugin, ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageStat
from PIL.ImageFilter import Color3DLUT

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP")
_ANIMATED = ("PNG", "WEBP", "GIF", "AVIF")  # the others' further pictures are depth maps and such
_ALWAYS_FITS = 11_000_000  # pixels: with no more than these, a fault is not for want of memory
_STRIP_PIXELS = 500_000
_DARK = 90  # of 255: ink that is darker on average cannot be read on a dark page
_PAPER = (246, 241, 230)
# Paper, cyan, magenta and both, and then each of those with yellow, as a press prints them.
_INKS = (
    *((255, 255, 255), (0, 174, 239), (236, 0, 140), (46, 49, 146)),
    *((255, 242, 0), (0, 166, 81), (237, 28, 36), (54, 54, 57)),
)


def main() -> None:
    request = json.load(sys.stdin)
    caps, jobs = request["caps"], request["jobs"]
    _cap_this_process(caps["memory"])
    Image.MAX_IMAGE_PIXELS = None  # our own limits are checked before anything is decoded
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    pi_heif.register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False)
    try:
        for job in jobs:
            _turn_to(job, caps["seconds"])
            job["pixels"] = _checked_pixels(job, caps)
        if sum(job["pixels"] for job in jobs if not job["keep"]) > caps["all_pixels"]:
            most = f"{caps['all_pixels'] // 10**6} megapixels"
            _refuse(None, f"Its pictures come to over {most}. Use smaller copies, or fewer.")
        for job in jobs:
            _turn_to(job, caps["seconds"])
            _encode(job)
    except Exception as fault:  # a decoder can fail in any way, and may not say that memory ran out
        if isinstance(fault, MemoryError) or job.get("pixels", 0) > _ALWAYS_FITS:
            raise
        message = (
            "That is not a picture that Fracas can read, or it is cut off. "
            "Send a JPEG, PNG, HEIC, WebP, GIF, AVIF or BMP."
        )
        _refuse(job["place"], message, "not-a-picture")


def _cap_this_process(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # it may be capped lower already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _report(**told: object) -> None:
    print(json.dumps(told), flush=True)


def _refuse(place: int | None, message: str, code: str = "too-large") -> NoReturn:
    _report(place=place, code=code, message=message)
    sys.exit()


def _turn_to(job: dict[str, Any], seconds: float) -> None:
    _report(place=job["place"])
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:  # by processor time, since on a busy machine this process waits for all others
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _checked_pixels(job: dict[str, Any], caps: dict[str, Any]) -> int:
    """Refuse a picture that is too large by its header, or else return its pixels."""
    if not (sides := job["sides"]):
        with Image.open(job["path"], formats=_FORMATS) as opened:
            sides = opened.size
    pixels, side = math.prod(sides), max(sides)
    if pixels > caps["pixels"]:
        most = f"{caps['pixels'] // 10**6} megapixels"
    elif side > caps["side"]:
        most = f"{caps['side']:,} pixels on each side"
    else:
        return int(pixels)
    _refuse(job["place"], f"A picture is at most {most}. Send a smaller copy.")


def _encode(job: dict[str, Any]) -> None:
    side = job["side"]
    with Image.open(job["path"], formats=_FORMATS) as opened:
        is_animated = opened.format in _ANIMATED and getattr(opened, "is_animated", False)
        opened.draft(None, (side, side))
        picture = _reduced(opened, max(1, max(opened.size) // side))
        orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
        profile = opened.info.get("icc_profile")
        opened.close()  # which frees its pixels
    picture.thumbnail((side, side))
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    kept = _in_srgb(picture, profile)
    if picture.mode == "RGBA" and _is_dark_ink(kept, alpha := picture.getchannel("A")):
        kept = Image.composite(kept, Image.new("RGB", kept.size, _PAPER), alpha)
    elif job["keep"]:
        return
    elif picture.mode == "RGBA":
        kept.putalpha(alpha)
    kept.info = {}
    kept.save(job["path"], "WEBP", quality=80)
    _report(place=job["place"], animated=is_animated)


def _reduced(opened: Image.Image, factor: int) -> Image.Image:
    """Shrink a picture a strip at a time, since there is no room for a second copy of it."""
    opened.load()
    mode = "RGBA" if opened.has_transparency_data else "CMYK" if opened.mode == "CMYK" else "RGB"
    width, height = opened.size
    reduced = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    for top in range(0, height, rows):
        strip = opened.crop((0, top, width, min(top + rows, height)))
        if strip.mode == "I;16":
            strip = strip.point(lambda value: value / 256)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Return a picture in sRGB, without transparency. A profile that does not fit is ignored."""
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            mode = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space, "RGB")
            if (mode == "CMYK") == (picture.mode == "CMYK"):
                srgb = ImageCms.createProfile("sRGB")
                return ImageCms.buildTransform(source, srgb, mode, "RGB").apply(
                    picture.convert(mode)
                )
    if picture.mode != "CMYK":
        return picture.convert("RGB")
    # Pillow takes inks to be the pure opposites of red, green and blue, which is garish.
    *inks, black = picture.split()
    printed = Color3DLUT(2, [level / 255 for ink in _INKS for level in ink])
    return ImageChops.multiply(
        Image.merge("RGB", inks).filter(printed), ImageOps.invert(black).convert("RGB")
    )


def _is_dark_ink(colours: Image.Image, alpha: Image.Image) -> bool:
    cover = ImageStat.Stat(alpha).mean[0] / 255
    light = ImageStat.Stat(ImageChops.multiply(colours.convert("L"), alpha)).mean[0]
    return cover < 1 and light < _DARK * cover


if __name__ == "__main__":
    main()
