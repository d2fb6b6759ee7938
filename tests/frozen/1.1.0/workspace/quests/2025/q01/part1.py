print(len(open("input1.txt").read().split()))
