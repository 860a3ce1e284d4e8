# Has make run qmake again when an input from outside the project changes: a variable on make's command
# line, an environment variable that a compiler reads, or an options file. qmake then gives the new
# value to host and CUDA code alike, and their records say what must be compiled again.
# Gives CUDA_PRI_UNSEEN_RECORD, which holds what nvcc reads and its command does not show, and
# CUDA_PRI_HOST_OUTSIDE, the same for host code's record.

defineTest(cudaPriFollowOutside) {
    # make expands $(NAME) in a flag only as it runs the command.
    groups = cudaPriProject $$CUDA_PRI_GROUPS
    nvccs = $$CUDA_PRI_NVCC_READS $$cudaPriNamesIn($$CUDA_PRI_NVCCFLAGS)
    unseen =
    for(group, groups) {
        nvccs *= $$cudaPriNamesIn($$eval($${group}.flags) $$eval($${group}.defines))
        unseen *= $$eval(CUDA_PRI_IN.$${group}.PRESET)
    }
    shared = $$CUDA_PRI_COMPILERS_READ $$cudaPriNamesIn($$CUDA_PRI_CXXFLAGS $$QMAKE_CFLAGS $$INCLUDEPATH)
    makes = $$replace(CUDA_PRI_MAKE_VARIABLES, "^(.)", CUDA_PRI_MAKE_\\1)
    cudaPriSet(UNSEEN_RECORD, $$cudaPriProjectFile(unseen, $$CUDA_PRI_TOOLKIT_RECORD $$cudaPriEnvironmentOf($$nvccs $$shared) $$unseen))
    filed = $$cudaPriShellWords($$cudaPriMakeValue(CFLAGS, $$QMAKE_CFLAGS) $$cudaPriMakeValue(CXXFLAGS, $$QMAKE_CXXFLAGS))
    cudaPriSet(HOST_OUTSIDE, $$cudaPriEnvironmentOf($$shared $$makes) $$cudaPriWithResponseFiles($$find(filed, ^@)))
    msvc: cudaPriCheckNmakeEnvironment($$nvccs $$shared)
    msvc: return(true)

    cudaPriAddMakeLines("$(foreach name,$$CUDA_PRI_MAKE_VARIABLES,$(eval export CUDA_PRI_MAKE_$(name) := \$\$(if $(filter command override,$(origin $(name))),\$\$\$\$() \$\$(value $(name)))))")
    cudaPriFollowEnvironment($$nvccs $$shared $$makes)
    for(name, CUDA_PRI_MAKE_VARIABLES): cudaPriKeepHostFlagsIn($$name)
    files = $$cudaPriMakePath($$CUDA_PRI_OPTIONS_FILES)
    !isEmpty(files): cudaPriAddMakeLines("$(CUDA_PRI_MAKEFILE): $$files" "$$files:")
}

# The variables that some flags refer to, less those that the Makefile or make itself sets.
defineReplace(cudaPriNamesIn) {
    names = $$cudaPriWords($$replace(1, "\\$[({](\\w+)[)}]|.", "\\1 "))
    names = $$find(names, "^(?!(EQ|PWD|CURDIR|TARGET|DESTDIR|OBJECTS_DIR|(Q?MAKE|EXPORT_).*|$$join(CUDA_PRI_MAKE_VARIABLES, |))$)")
    return($$unique(names))
}

# The Makefile keeps the values that qmake saw. sudo empties the environment, so a make that only
# installs takes those values for the variables that it lacks.
defineTest(cudaPriFollowEnvironment) {
    names = $$unique(1)
    for(name, names) {
        value = $$getenv($$name)
        isEmpty(value): next()
        cudaPriAddMakeLines("define CUDA_PRI_SEEN_$$name" "$$value " endef \
            "ifeq ($(value $$name)$(filter-out %install,$(or $(MAKECMDGOALS),all)),)" \
            "export $$name := $(strip $(value CUDA_PRI_SEEN_$$name))" endif)
    }
    cudaPriAddMakeLines("CUDA_PRI_VALUES = $(foreach name,$$names,[$(strip $(value $1$(name)))])" \
        "ifneq ($(call CUDA_PRI_VALUES,),$(call CUDA_PRI_VALUES,CUDA_PRI_SEEN_))" "$(CUDA_PRI_MAKEFILE): FORCE" endif)
}

# A variable that make is given would lose what cuda.pri has added to it, such as HAVE_CUDA.
defineTest(cudaPriKeepHostFlagsIn) {
    name = $$1
    given = $$getenv(CUDA_PRI_MAKE_$$name)
    ours =
    contains(name, DEFINES|C(XX)?FLAGS): ours = $$replace(CUDA_PRI_DEFINES, "^(.)", -D\\1)
    contains(name, C(XX)?FLAGS): ours += $$CUDA_PRI_HOST_INCLUDES
    !isEmpty(given): cudaPriAddMakeLines("override $$name = $(strip $(CUDA_PRI_SEEN_CUDA_PRI_MAKE_$$name)) $$cudaPriForVariable($$ours)")
}
