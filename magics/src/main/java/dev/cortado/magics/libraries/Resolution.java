package dev.cortado.magics.libraries;

import java.nio.file.Path;
import java.util.List;

/** The jars and folders to add, and what the user should know about those that were not. */
record Resolution(List<Path> paths, List<String> notices) {}
