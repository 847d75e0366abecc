"""Awkward text and values, and ways to spoil a file with them."""

import copy

TEXTS = [
    *" \t\n\r\0\x1b\x7f\x85\xa0\u2028\u202e\u200b\ufeff\u0301\ud800",
    *"\"'“”‘’\\,;:：{}[]()&*!|>#%@`-–—+=/.?…",
    *["", "--", " -- ", "\\ud800", "\\x00", "<<: ", "&a ", "*a", "!!set ", "---", "%YAML 9.9"],
    *["0", "1", "-1", "+2", "7", "999", "1000", "9" * 30, "1e9", "3.0", "3,0", "2/3", "2-Mar"],
    *["²", "٣", "３", "½", "ß", "İ", "ﷺ", "🌽", "Zoë O’Neil", "<b>", "=1+1", "x" * 81],
    *["null", "~", "none", "nothing", "all", "true", "No", "NaN", "GM", "rolled", "with", "vs"],
]
VALUES = [None, True, False, 0, 1, 2, 3, 7, -1, -2, -3, 201, 10**6, 2**63, 10**30, 1.5, [], {}]
VALUES += [[0], [[]], [0, 0], [99], [-1], ["x"], {"x": 1}, {"0": []}]


def spoil_bytes(data, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) + 1)
        end, other = at + random.choice([0, 0, 1, 3, 20]), random.randrange(len(data) + 1)
        text = random.choice(TEXTS).encode(errors="surrogatepass")
        put = random.choice([text, text, text, b"", random.randbytes(1), data[other : other + 30]])
        data = data[:at] + put + (b"" if random.random() < 0.03 else data[end:])
    return data


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def spoil_json(value, random):
    value = copy.deepcopy(value)
    for _ in range(random.choice([1, 1, 2])):
        places = list(_places(value))
        holder, key = random.choice(places)
        # A value of the same type gets past the first checks.
        alike = [h[k] for h, k in places if type(h[k]) is type(holder[key])]
        junk = [each for each in VALUES + TEXTS if type(each) is type(holder[key])]
        if random.random() < 0.15:
            del holder[key]
        else:
            among = random.choice([alike, junk or VALUES, junk or TEXTS, VALUES + TEXTS])
            holder[key] = copy.deepcopy(random.choice(among))
    return value
