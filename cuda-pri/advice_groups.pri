# Names the mistakes in a group, which would otherwise compile its files without its settings.
# Changes nothing.

defineTest(cudaPriCheckGroups) {
    for(group, CUDA_PRI_GROUPS): cudaPriCheckGroup($$group)
    !isEmpty(CUDA_PRI_GROUPS): for(kind, CUDA_PRI_KINDS): cudaPriRefuseSharedFiles($$kind)
}

defineTest(cudaPriCheckGroup) {
    group = $$1
    unknown = $$cudaPriMembersOf($$group)
    unknown -= $$CUDA_PRI_GROUP_MEMBERS
    # The same files may be installed, or be resources, under the same name.
    others = $$INSTALLS $$COPIES $$RESOURCES $$QMAKE_BUNDLE_DATA
    contains(others, "$$re_escape($$group)|.*/qmake_$$re_escape($$group)\\.qrc"): unknown -= path base prefix extra depends CONFIG
    !isEmpty(unknown): cudaPriFail("$${group}.$$first(unknown) is set, and a group has no such member." \
                                   "Write one of:  $$join(CUDA_PRI_GROUP_MEMBERS, "  $${group}.", $${group}.)")

    generated =
    for(rule, QMAKE_EXTRA_COMPILERS): generated += $$eval($${rule}.variable_out)
    !defined($${group}.files, var):!contains(generated, $${group}.files): \
        cudaPriFail("the group $$group has no files." "Write:  $${group}.files = NAME.cu")

    whole = $$cudaPriMatching($$cudaPriNvccOptions($$eval($${group}.flags)), "^-(ccbin|cudart) ")
    !isEmpty(whole): cudaPriFail("$${group}.flags have $$first(whole), which can only be chosen for the whole project." "Move it to NVCCFLAGS.")

    odd = $$cudaPriMatching($$cudaPriShellWords($$eval($${group}.defines)), "^(?!(-D)?['\"]?[A-Za-z_$`])")
    !isEmpty(odd): cudaPriFail("$${group}.defines have $$first(odd), which is not a macro." \
                               "Write NAME or NAME=VALUE, as in DEFINES. Options go in $${group}.flags.")
}

defineTest(cudaPriRefuseSharedFiles) {
    kind = $$1
    for(group, CUDA_PRI_GROUPS.$$kind): for(file, CUDA_PRI_SOURCES.$${kind}.$$group) {
        key = cudaPriOwner.$$file
        !isEmpty($$key): cudaPriFail("$$basename(file) is in both $$eval($$key).files and $${group}.files, and can be compiled only once." \
                                     "Take it out of one. To build it in two ways, include it from a second file.")
        $$key = $$group
    }
}
