package dev.breakwater.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome of reading settings: they are null exactly when there are faults. */
public record Loaded(
    @Nullable Settings settings, List<String> faults, List<String> notices, FileTexts files) {}
