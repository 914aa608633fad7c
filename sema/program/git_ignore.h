// sema/program/git_ignore.h: what git ignores.
//
// The patterns are matched here, because a project is often built from a copy that has its .gitignore files but no
// repository, on a machine that has no git. Where there is a repository, git is asked what only it knows.
#pragma once

#include "base/file.h"

// The rules that hold in one folder. NULL has none.
typedef struct IgnoreRules IgnoreRules;

// For a real path, with the rules of the folders above it: up to its repository's top, or else to `project`. Those that
// ignore the folder itself are dropped, since whoever asks wants it all the same.
const IgnoreRules *git_ignore_at(Text folder, Text project);
// For a folder just below that of `outer`.
const IgnoreRules *git_ignore_within(const IgnoreRules *outer, Text folder);

// Of something in the rules' folder, or below it.
bool git_ignore_matches(const IgnoreRules *rules, Text path, bool is_folder);
// Whether git tracks it, or anything in it, and so does not ignore it whatever the patterns say.
bool git_tracks(const IgnoreRules *rules, Text path);
