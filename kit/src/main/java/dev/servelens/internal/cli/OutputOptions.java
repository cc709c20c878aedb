package dev.servelens.internal.cli;

import dev.servelens.Format;
import dev.servelens.Result;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that prints a document. */
final class OutputOptions extends CallPart {
  /** The forms in which a document is printed. */
  enum Form {
    TEXT,
    MD,
    CSV,
    JSON
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), md, csv or json.")
  Form format = Form.TEXT;

  @Option(
      names = "--show",
      paramLabel = "TABLE",
      description = "Print this table of the result alone.")
  @Nullable String show;

  @Option(names = "--wide", description = "In text, show every column and every folded table.")
  boolean wide;

  /** Prints the result, or for CSV and JSON its main table; {@code --show} picks another. */
  void print(Result result) {

    Format chosen =
        switch (format) {
          case TEXT -> wide ? Format.WIDE_TEXT : Format.TEXT;
          case MD -> Format.MARKDOWN;
          case CSV -> Format.CSV;
          case JSON -> Format.JSON;
        };
    main.shareable(show == null ? result : result.only(show))
        .print(chosen, main.language(), main.terminal().out());
  }

  /** Whether it is for a program, and so holds none of the result's sentences. */
  boolean isData() {
    return format == Form.CSV || format == Form.JSON;
  }
}
