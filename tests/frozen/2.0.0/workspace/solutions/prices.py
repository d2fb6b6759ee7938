def part1(text):
    prices = {}
    for line in text.splitlines():
        name, price = line.split()
        prices[name] = int(price)
    return sum(prices.values())
