import sys

a, b = map(int, sys.stdin)
print("Part 1:", a + b)
print("Part 2:", a * b)
