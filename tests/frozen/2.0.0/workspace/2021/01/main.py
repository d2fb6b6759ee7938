import sys
from pathlib import Path

lamps = [int(word) for word in Path("2021/01/input.txt").read_text().split()]
print(sum(lamps) if sys.argv[1] == "sum" else max(lamps))
