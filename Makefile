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
PIP = $(PYTHON) -m venv $(VENV) && $(VENV)/bin/python -m pip install $(dir $(READY))

.PHONY: demo evaluate paper package pipelines distil pretrain test lint install

demo: $(VENV)/.base
	@echo "הנשיא חזר לביתו בירושלים." | $(VENV)/bin/spacy-mrl annotate he_mrl_sm
	@echo "Ана Брнабић живи у Новом Саду." | $(VENV)/bin/spacy-mrl annotate sr_mrl_sm

evaluate paper package pipelines distil pretrain: $(VENV)/.evaluate
	$(VENV)/bin/python -m spacy project run $@ . $(strip $(VARS))

test: install
	$(VENV)/bin/python -m pytest

lint: install
	$(VENV)/bin/python -m ruff check .
	$(VENV)/bin/python -m ruff format --check .
	$(VENV)/bin/python -m mypy components scripts

install: $(VENV)/.installed

$(addprefix $(VENV)/,.base .evaluate .installed): requirements.txt setup.cfg $(READY)

$(VENV)/.base:
	$(PIP) -c requirements.txt -e .
	touch $@

$(VENV)/.evaluate:
	$(PIP) -c requirements.txt -e '.[evaluate]'
	touch $(VENV)/.base $@

$(VENV)/.installed:
	$(PIP) -r requirements.txt -e .
	touch $(VENV)/.base $(VENV)/.evaluate $@
