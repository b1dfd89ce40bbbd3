# Short names for the `encoder` variable. Any other value is a Hugging Face name or a folder.
mbert: google-bert/bert-base-multilingual-cased
distilmbert: distilbert/distilbert-base-multilingual-cased
xlmr: FacebookAI/xlm-roberta-base
hebert: avichr/heBERT
alephbert: onlplab/alephbert-base
