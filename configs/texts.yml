# Unlabelled text, by language. The training splits of `corpora` (tasks of tasks.yml) and the assets
# in `files` are taken, less every sentence that is in a dev or test split of those tasks.

he:
  corpora: [he-ud, he-bmc, he-sentiment]
  files: [ntrex/newstest2019-ref.heb.txt]
