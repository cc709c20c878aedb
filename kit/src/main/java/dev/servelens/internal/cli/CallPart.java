package dev.servelens.internal.cli;

/** A subcommand, or a set of its flags, with the top-level command that holds the shared ones. */
abstract class CallPart {
  @SuppressWarnings("NullAway.Init") // Whoever parses the call sets it.
  Main main;
}
