package dev.servelens.internal.read.worklog.grammar;

/** A part of a sentence: a token, or the setting, amount or label that tokens were folded into. */
sealed interface Piece permits Token, Mention, Amount, Label {}
