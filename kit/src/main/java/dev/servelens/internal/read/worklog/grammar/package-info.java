/**
 * Reads one sentence or table cell. The lexer looks its words up in the lexicon; the tokens are
 * folded into settings, amounts and labels; each amount then finds its label, role and settings.
 */
package dev.servelens.internal.read.worklog.grammar;
