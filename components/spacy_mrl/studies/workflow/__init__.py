"""The commands of project.yml: their variables, their plan and its steps."""
