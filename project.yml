title: spacy-mrl
description: >
  Judge encoders on morphologically rich languages: Hebrew morphemes, Serbian entities and three
  Serbian probes, beside a stock spaCy baseline and the published figures.

# Override one like this, with the dot: spacy project run evaluate . --vars.size full
vars:
  encoder: mbert  # a preset such as mbert or xlmr, a Hugging Face name or a folder
  encoders: ""  # several to compare, divided by commas, in place of `encoder`
  baselines: ""  # installed spaCy pipelines, to score on entities as they are
  size: auto  # quick or full; auto is full for `paper`, and quick for the others
  tasks: default  # default, all, or names from configs/tasks.yml divided by commas
  treebank: ""  # a folder with your own train, dev and test CoNLL-U files
  entities: ""  # a folder of your own files with entity labels
  lang: xx  # spaCy's code for the language of either, or the one that `pipelines` builds
  tuning: frozen  # frozen, top or full: see configs/tunings.yml
  seed: 0  # or several, such as 0,1,2, for a mean and a spread
  text: ""  # a file or folder of your own unlabelled text, for `distil` and `pretrain`
  student: ""  # an encoder, such as xlmr-fast, if what `distil` trains is to have one
  prune: 0  # the percentage of that encoder's weights to prune first, such as 50
  preset: tiny  # what `pretrain` makes: tiny, small or base
  vocab_size: 0  # its number of wordpieces, or 0 for the preset's
  gpu_id: -1  # a CUDA device to train, score and probe on, or -1 for the CPU
  jobs: 0  # how many steps run at once, or 0 to suit the machine
  strict: false  # whether a row that couldn't be run is an error
  force: false  # whether to do finished work again
  # Every command is given them all. The quotes are escaped, since spaCy reads scripts as JSON.
  flags: >-
    --encoder \"${vars.encoder}\" --encoders \"${vars.encoders}\" --baselines \"${vars.baselines}\"
    --size \"${vars.size}\" --tasks \"${vars.tasks}\" --treebank \"${vars.treebank}\"
    --entities \"${vars.entities}\"
    --lang \"${vars.lang}\" --tuning \"${vars.tuning}\" --seed \"${vars.seed}\"
    --text \"${vars.text}\" --student \"${vars.student}\" --prune \"${vars.prune}\"
    --preset \"${vars.preset}\" --vocab-size \"${vars.vocab_size}\"
    --gpu-id \"${vars.gpu_id}\" --jobs \"${vars.jobs}\"
    --strict \"${vars.strict}\" --force \"${vars.force}\"

workflows:
  evaluate: [evaluation]
  paper: [estimate, studies]
  package: [wheels]
  pretrain: [pretraining]
  pipelines: [distributions]

# The commands list no deps or outputs. Each keeps its own record of finished work, in .steps/,
# for every task, encoder and size, and checks that work's files before it trusts them.
commands:
  - name: evaluation
    help: Run the six stages from assets to summary
    script: ["python -m spacy_mrl step evaluation ${vars.flags}"]

  - name: assets
    help: Download and verify the corpora and the encoders
    script: ["python -m spacy_mrl step assets ${vars.flags}"]

  - name: convert
    help: Convert the corpora to DocBins in corpus/
    script: ["python -m spacy_mrl step convert ${vars.flags}"]

  - name: train
    help: Train our pipelines and the stock baselines into training/
    script: ["python -m spacy_mrl step train ${vars.flags}"]

  - name: score
    help: Score the trained pipelines on the test sets, into metrics/
    script: ["python -m spacy_mrl step score ${vars.flags}"]

  - name: probe
    help: Run the Serbian NER, morphology and masked-gender probes, into metrics/
    script: ["python -m spacy_mrl step probe ${vars.flags}"]

  - name: summary
    help: List what was scored and what was not, and write metrics/report.html
    script: ["python -m spacy_mrl step summary ${vars.flags}"]

  - name: estimate
    help: Say how long both studies will take
    script: ["python -m spacy_mrl step estimate ${vars.flags}"]

  - name: studies
    help: Run every task of both studies, and write the report
    script: ["python -m spacy_mrl step studies ${vars.flags}"]

  - name: wheels
    help: Build wheels of our pipelines, training any that are missing, into packages/
    script: ["python -m spacy_mrl step wheels ${vars.flags}"]

  - name: distributions
    help: In a clone, train the ready pipelines on open data alone, into pipelines/ and packages/
    script: ["python -m spacy_mrl step pipelines ${vars.flags}"]

  - name: distil
    help: Distil the pipeline over the encoder into a small one, or one over `student`
    script: ["python -m spacy_mrl step distil ${vars.flags}"]

  - name: pretraining
    help: Pre-train an encoder on unlabelled text, and score it beside one with random weights
    script: ["python -m spacy_mrl step pretrain ${vars.flags}"]
