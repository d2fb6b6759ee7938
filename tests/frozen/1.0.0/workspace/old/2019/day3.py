def p1(data):
    return len(data)
