from aocd import data, submit

submit(len(data))
