# `make survey DIR=FOLDER` gives a verdict on each MakeCode project in the folder: see docs/survey.md.

.PHONY: survey

survey:
	$(if $(DIR),,$(error say which folder holds the projects, as in `make survey DIR=examples`))
	@.ci/setup build test
	@+$(SUBMAKE) all
	@THUMBC=$(OUT)/thumbc NODE_PATH=$(CURDIR)/build/node_modules node tests/survey/survey.js '$(DIR)' $(SURVEY) -- $(OPTIONS)
