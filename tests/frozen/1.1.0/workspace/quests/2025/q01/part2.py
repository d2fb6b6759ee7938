with open("input2.txt") as file:
    print(max(file.read().split()))
