// .cufix.yaml: its text in, the settings for a file out.
#ifndef CUFIX_INPUT_CONFIG_H
#define CUFIX_INPUT_CONFIG_H

#include "model/settings.h"

#define CONFIG_NAME ".cufix.yaml"

// The settings that the top level or one override gives. Paths in them are still as written.
typedef struct {
    Strings paths;  // the patterns of an override
    unsigned given; // a bit for each key that stands in it
    Settings values;
} ConfigLayer;

// A zeroed Config gives the defaults.
typedef struct {
    Strings excludes;
    const char *baseline; // from the root, or NULL
    ConfigLayer top;
    Array(ConfigLayer) overrides;
} Config;

// Returns NULL, or "NAME:LINE: what is wrong". The result belongs to the arena.
const char *config_parse(Arena *arena, const char *name, Text text, Config *config);

// The settings for the absolute `path`, in a project whose root is the absolute `root`.
Settings config_settings(Arena *arena, const Config *config, const char *root, const char *path);

#endif
