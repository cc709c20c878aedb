package dev.servelens.internal.shape;

import dev.servelens.internal.study.Dataset;

/** A study, and the table that it shows of itself. */
public record Shaped(Dataset data, Face face) {}
