PYTHON ?= python3.11
VENV ?= .venv

# Variables of project.yml, as in: make evaluate SIZE=full ENCODER=xlmr
VARS = $(if $(ENCODERS),--vars.encoders "$(ENCODERS)") $(if $(BASELINES),--vars.baselines "$(BASELINES)") \
	$(if $(ENCODER),--vars.encoder "$(ENCODER)") $(if $(SIZE),--vars.size "$(SIZE)") \
	$(if $(TASKS),--vars.tasks "$(TASKS)") $(if $(SEED),--vars.seed "$(SEED)") \
	$(if $(TUNING),--vars.tuning "$(TUNING)") $(if $(TREEBANK),--vars.treebank "$(TREEBANK)") \
	$(if $(TREEBANK_LANG),--vars.lang "$(TREEBANK_LANG)") $(if $(STRICT),--vars.strict "$(STRICT)") \
	$(if $(GPU_ID),--vars.gpu_id=$(GPU_ID)) $(if $(TEXT),--vars.text "$(TEXT)") \
	$(if $(PRESET),--vars.preset "$(PRESET)") $(if $(VOCAB_SIZE),--vars.vocab_size "$(VOCAB_SIZE)")

ifneq ($(wildcard ../shared/data),)
export SPACY_MRL_ASSETS ?= $(abspath ../shared/data)
endif

.PHONY: evaluate paper package distil pretrain test lint install

evaluate paper package distil pretrain: install
	$(VENV)/bin/python -m spacy project run $@ . $(strip $(VARS))

test: install
	$(VENV)/bin/python -m pytest

lint: install
	$(VENV)/bin/python -m ruff check .
	$(VENV)/bin/python -m ruff format --check .
	$(VENV)/bin/python -m mypy components

install: $(VENV)/.installed

$(VENV)/.installed: requirements.txt setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install -r requirements.txt -e .
	touch $@
