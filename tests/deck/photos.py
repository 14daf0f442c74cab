"""Made-up phone photos of drawings on paper: grain, uneven light, a shadow, sometimes a table."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def photograph(drawing, seed, tilt=0, table=False, size=(800, 600)):
    random = np.random.default_rng(seed)
    width, height = size
    scale = height * random.uniform(0.45, 0.6) / max(drawing.size)
    drawing = drawing.resize((round(drawing.width * scale), round(drawing.height * scale)))
    drawing = drawing.rotate(-tilt, Image.Resampling.BICUBIC, expand=True)
    sheet = Image.new("RGB", size, "white")
    x, y = random.integers(-height // 20, height // 20, 2)
    sheet.paste(drawing, ((width - drawing.width) // 2 + x, (height - drawing.height) // 2 + y), drawing)
    if table:
        corners = np.array([[0.08, 0.07], [0.93, 0.04], [0.95, 0.95], [0.05, 0.92]]) * size
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).polygon(corners.ravel().tolist(), 255)
        wood = np.array([130, 85, 50]) + random.normal(0, 14, (height, 1, 1)) + np.zeros((1, width, 1))
        sheet = Image.composite(sheet, Image.fromarray(wood.clip(0, 255).astype(np.uint8)), mask)

    down, across = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    slope_x, slope_y = random.uniform(-0.14, 0.14, 2)
    light = 0.82 + slope_x * across + slope_y * down - 0.07 * (across**2 + down**2)
    light *= 1 - 0.22 / (1 + np.exp(-14 * (across + 0.5 * down - random.uniform(-0.2, 0.9))))
    lamp = np.array([1, random.uniform(0.92, 0.99), random.uniform(0.78, 0.97)])
    pixels = np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.8))) * light[..., None] * lamp
    pixels += random.normal(0, 6, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def crayon(kind, colour="#d03030"):
    """What a child might draw: shaky lines, with gaps, and scribbled in."""
    image = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(image)
    if kind == "stick man":
        pen.ellipse((160, 10, 243, 95), outline="#404040", width=4)
        pen.line([(200, 95), (202, 260), (130, 390)], "#404040", 4)
        pen.line([(202, 260), (275, 388)], "#404040", 4)
        pen.line([(95, 120), (200, 160), (305, 125)], "#404040", 4)
    elif kind == "face":
        pen.arc((20, 20, 380, 385), 5, 358, colour, 7)
        for x in (120, 245):
            pen.ellipse((x, 120, x + 38, 165), "#2040c0")
        pen.arc((100, 150, 305, 310), 20, 160, colour, 7)
    elif kind == "tree":
        pen.line([(200 + (-1) ** n * n * 4.5, 10 + n * 8) for n in range(38)], "#30a040", 7)
        pen.line([(200, 300), (203, 395)], "#805030", 40)
    elif kind == "tree house":
        pen.polygon([(200, 10), (70, 390), (330, 390)], outline=colour, width=7)
    elif kind == "leaning":
        pen.ellipse((165, 10, 295, 130), outline="#404040", width=6)
        for x in (196, 246):
            pen.ellipse((x, 50, x + 18, 72), "#2040c0")
        pen.ellipse((100, 128, 300, 320), outline="#404040", width=6)
        for side in (-1, 1):
            pen.line([(200 + 90 * side, 190), (200 + 170 * side, 150)], "#404040", 6)
            pen.line([(200 + 40 * side, 310), (200 + 70 * side, 395)], "#404040", 6)
    elif kind == "dog":
        pen.ellipse((50, 150, 300, 260), outline=colour, width=6)
        pen.ellipse((270, 80, 390, 190), outline=colour, width=6)
        pen.ellipse((335, 110, 355, 130), "#2040c0")
        for x in (90, 125, 220, 255):
            pen.line([(x, 250), (x - 8, 330)], colour, 6)
        pen.line([(55, 190), (10, 140)], colour, 6)
    elif kind == "flag":
        pen.line([(60, 10), (62, 390)], "#404040", 10)
        pen.polygon([(65, 10), (380, 10), (300, 80), (380, 150), (65, 150)], colour)
    return image
