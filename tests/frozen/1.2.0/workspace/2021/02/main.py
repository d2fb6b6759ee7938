with open("input.txt") as file:
    a, b = map(int, file)
print(a * b)
print("Total:", a + b)
print(17)
