PYTHON ?= python3.11
VENV ?= .venv

# Each variable of project.yml can be given in capitals: make evaluate SIZE=full ENCODER=xlmr
# LANG is the locale's, so `lang` is TREEBANK_LANG.
NAMES = $(shell sed -n '/^vars:/,/^  flags:/s/^  \([a-z_]*\): [^>].*/\1/p' project.yml)
given = $($(patsubst LANG,TREEBANK_LANG,$(shell echo $1 | tr a-z A-Z)))
VARS = $(foreach name,$(NAMES),$(if $(call given,$(name)),"--vars.$(name)=$(call given,$(name))"))

ifneq ($(wildcard ../shared/data),)
export SPACY_MRL_ASSETS ?= $(abspath ../shared/data)
endif

READY = $(wildcard pipelines/*/meta.json)

.PHONY: demo evaluate paper package pipelines distil pretrain test lint install

demo: install
	@echo "הנשיא חזר לביתו בירושלים." | $(VENV)/bin/spacy-mrl annotate he_mrl_sm
	@echo "Ана Брнабић живи у Новом Саду." | $(VENV)/bin/spacy-mrl annotate sr_mrl_sm

evaluate paper package pipelines distil pretrain: install
	$(VENV)/bin/python -m spacy project run $@ . $(strip $(VARS))

test: install
	$(VENV)/bin/python -m pytest

lint: install
	$(VENV)/bin/python -m ruff check .
	$(VENV)/bin/python -m ruff format --check .
	$(VENV)/bin/python -m mypy components

install: $(VENV)/.installed

$(VENV)/.installed: requirements.txt setup.cfg $(READY)
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install -r requirements.txt -e . $(dir $(READY))
	touch $@
