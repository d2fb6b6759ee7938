"""Runs an adopted file or a command. A native solution imports none of this.

A job starts in `file_run` or `plain_run` for a Python file, and in `command` for any other program.

- Before a file runs: `instrument` hooks its code, `surroundings` gives it its folders, and `feed`
  gives it the job's input, which `inputs` describes.
- While it runs: `observer` makes the calls that `parts` fits to the job, and hears `tee`. It fills
  the `record`, shares out the `times`, and reports `progress`. Code that nobody asked for runs
  under a `time_limit`. A job may have our call of a part come `in_turn`, after the earlier ones.
- The file's `own_tests` are reported when they fail. `runner_watch` hears doctest and unittest.
  `tried_values` judges what it compares, and gives its helpers `watched_values`.
- Afterwards: `interpret` reads the answers from the record's `events`.
- For printed answers, also those in a command's `transcript`: `prints` applies the rules of
  `lines`, `labels`, `values` and `choosing` to give `readings`, unless `picks` names the lines.
"""
