"""The one way to run a solution: plan jobs, run them in workers, judge the outcomes."""
