"""Damages scikit-image's pictures and mends them with OpenCV's FSR_FAST.

Usage: inpaint_pictures.py DAMAGE,... PICTURE,...

Prints, as JSON, each case's pixels, its holes, and OpenCV's answer and time. A damage is a
percentage of pixels to hide at random, or scratches, blocks, rows or strokes.
"""

import json
import sys
import time

import cv2
import numpy as np
import skimage.data

SIDE = 256


def grey(name):
    picture = getattr(skimage.data, name)()
    if picture.ndim == 3:
        picture = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def holes(damage, rng):
    hidden = np.zeros((SIDE, SIDE), np.uint8)
    if damage == "scratches":
        for _ in range(25):
            start, end = rng.integers(SIDE, size=(2, 2)).tolist()
            cv2.line(hidden, start, end, 1, int(rng.integers(1, 4)))
    elif damage == "blocks":
        for size in rng.integers(8, 33, size=24):
            top, left = rng.integers(SIDE - size, size=2)
            hidden[top : top + size, left : left + size] = 1
    elif damage == "rows":
        hidden[rng.random(SIDE) < 0.3] = 1
    elif damage == "strokes":
        for width in rng.integers(10, 26, size=4).tolist():
            path = rng.integers(SIDE, size=2) + rng.integers(-50, 51, size=(4, 2)).cumsum(axis=0)
            cv2.polylines(hidden, [path.clip(0, SIDE - 1).astype(np.int32)], False, 1, width)
    else:
        hidden[rng.random(hidden.shape) < int(damage) / 100] = 1
    return hidden


def case(name, damage, rng):
    truth, hidden = grey(name), holes(damage, rng)
    known, answer = 1 - hidden, np.zeros_like(truth)
    start = time.perf_counter()
    cv2.xphoto.inpaint(truth * known, known, answer, cv2.xphoto.INPAINT_FSR_FAST)
    seconds = time.perf_counter() - start
    return {
        "name": f"{name}-{damage}",
        "truth": truth.tolist(),
        "holes": [{"row": row, "col": col} for row, col in np.argwhere(hidden).tolist()],
        "answer": answer.tolist(),
        "seconds": seconds,
    }


if __name__ == "__main__":
    generator = np.random.default_rng(2027)
    damages, names = (argument.split(",") for argument in sys.argv[1:])
    print(json.dumps([case(name, damage, generator) for name in names for damage in damages]))
