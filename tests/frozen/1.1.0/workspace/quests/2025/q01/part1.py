with open("input1.txt") as file:
    print(len(file.read().split()))
