import os

with open("input.txt") as file:
    a, b = map(int, file)
print("Total:", a + b + int(os.environ["DAY"]))
print(a * b)
print("done in 3 steps")
