def part_one(lines):
    return sum(int(line) for line in lines)


if __name__ == "__main__":
    with open("1.in") as file:
        print(part_one(file.readlines()))
