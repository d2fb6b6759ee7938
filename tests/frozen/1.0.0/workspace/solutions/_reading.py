def numbers(text):
    return [int(word) for word in text.split()]
