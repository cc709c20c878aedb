package dev.servelens.internal.cli;

import dev.servelens.StudyReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags with which the author has the last word. */
final class PinOptions {
  @Option(
      names = "--production",
      paramLabel = "CONFIG",
      description = "The configuration that serves today; it is the baseline unless one is named.")
  @Nullable String production;

  @Option(
      names = "--lane",
      arity = "2",
      paramLabel = "SELECTION BASELINE",
      hideParamSyntax = true,
      description =
          "Configurations with a baseline of their own, such as --lane '*-2x' r28-2x. Repeatable.")
  List<String> lanes = new ArrayList<>();

  @Option(
      names = "--choose",
      paramLabel = "CONFIG",
      description = "The configuration that you have decided on.")
  @Nullable String chosen;

  @Option(
      names = "--planned",
      paramLabel = "NAME",
      description = "A candidate that is yet to be run. Repeatable.")
  List<String> planned = new ArrayList<>();

  @Option(names = "--question", paramLabel = "TEXT", description = "What the study is to answer.")
  @Nullable String question;

  @Option(names = "--headline", paramLabel = "TEXT", description = "Your own first sentence.")
  @Nullable String headline;

  @Option(names = "--decision", paramLabel = "TEXT", description = "Your decision, in your words.")
  @Nullable String decision;

  @Option(
      names = "--note",
      paramLabel = "TEXT",
      description = "A remark for the first page. Repeatable.")
  List<String> notes = new ArrayList<>();

  StudyReader on(StudyReader reader) {
    Optional.ofNullable(production).ifPresent(reader::production);
    Optional.ofNullable(chosen).ifPresent(reader::choose);
    Optional.ofNullable(question).ifPresent(reader::question);
    Optional.ofNullable(headline).ifPresent(reader::headline);
    Optional.ofNullable(decision).ifPresent(reader::decision);
    notes.forEach(reader::note);
    planned.forEach(reader::planned);
    for (int at = 0; at < lanes.size(); at += 2) {
      reader.lane(lanes.get(at), lanes.get(at + 1));
    }
    return reader;
  }
}
