# Model-written. Words, without their points, that full spelling leaves as they are.
unchanged: [כל, משה, אמא, אמו, אמי, אמה, אמך, אמנו, עמו, עמה, עמי, עמם, עמנו, הנה, שמים, ירושלים, מצרים,
            לילה, אולי, מאד, דוד, שלמה]
# An opening mem with a hiriq is mostly the preposition, and takes no yod. In these it is the root's.
root_mem: [מלה, מלים, מלת, מלון, מטה, מטות, מטת, מדה, מדות, מדת, מלא, מהר, מנה, מזוג, מקוד, מלוי, מלואים]
