package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.RunBuilder;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Invented studies for the tests of verdicts. */
public final class Made {
  private final List<Fact> facts = new ArrayList<>();

  /** Adds a run from pairs, as {@link Fixtures#run} reads them. */
  public Made run(String pairs) {
    return add(Fixtures.run("run" + facts.size(), pairs));
  }

  /** Adds a repeat for each value, which follows the pairs' last {@code =}. */
  public Made repeats(String pairs, double... values) {
    Arrays.stream(values).forEach(value -> run(pairs + value));
    return this;
  }

  /** Adds a run that has per-request data. */
  public Made run(String pairs, List<Request> requests) {
    BenchRun plain = Fixtures.run("run" + facts.size(), pairs);
    RunBuilder run = BenchRun.builder(plain.id(), plain.origin(), plain.tool());
    run.settings().putAll(plain.settings());
    plain.figures().forEach(run::figure);
    requests.forEach(run::request);
    return add(run.build());
  }

  public Made add(Fact fact) {
    facts.add(fact);
    return this;
  }

  public Dataset study() {
    return Fixtures.dataset(facts);
  }

  public Dataset study(Wishes wishes) {
    return Dataset.of("study", wishes, facts);
  }

  public static Request request(double ttftMs, String finishReason, boolean failed) {
    return new Request(
        Origin.of("requests.jsonl", 1),
        100,
        50,
        0,
        ttftMs,
        10,
        ttftMs + 490,
        100,
        finishReason,
        failed);
  }

  /** A start that served, or that failed for this reason. */
  public static Start start(String file, String pairs, Failure.@Nullable Kind kind) {
    BenchRun stated = Fixtures.run(file, pairs);
    Failure failure =
        kind == null
            ? null
            : new Failure(stated.origin(), 1, kind, "it broke", Message.verbatim("Mend it."));
    Start.Outcome outcome = kind == null ? Start.Outcome.READY : Start.Outcome.FAILED;
    return new Start(
        stated.origin(),
        1,
        outcome,
        null,
        null,
        stated.settings(),
        stated.figures(),
        Samples.EMPTY,
        List.of(),
        failure,
        false);
  }

  /** The message in English, after making sure that Chinese has all that it needs too. */
  public static String text(Message message) {
    assertThat(Words.CHINESE.text(message)).isNotBlank();
    return Words.ENGLISH.text(message);
  }

  /** The document in English, after rendering it in Chinese too. */
  public static String text(Document document) {
    assertThat(Html.page(document, List.of(Words.CHINESE))).isNotBlank();
    return Text.of(document, Words.ENGLISH).replaceAll("\\s+", " ");
  }
}
