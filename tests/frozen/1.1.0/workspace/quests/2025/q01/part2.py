print(max(open("input2.txt").read().split()))
