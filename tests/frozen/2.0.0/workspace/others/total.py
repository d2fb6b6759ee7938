from pathlib import Path

print(sum(int(line.split()[1]) for line in Path("input.txt").read_text().splitlines()))
