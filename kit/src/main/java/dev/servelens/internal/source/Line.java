package dev.servelens.internal.source;

/** A line of text without its ending. Numbers are 1-based and count line feeds, as editors do. */
public record Line(int number, String text) {}
