package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Metric;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RulesTest {
  static List<String> names() {
    return Rules.ALL.stream().map(Rule::name).toList();
  }

  @Test
  void namesAreUnique() {
    assertThat(names()).doesNotHaveDuplicates();
  }

  /** The last rules are nets for what the others leave, so they may read more than their own. */
  @ParameterizedTest
  @MethodSource("names")
  void aSampleIsReadByItsOwnRuleAndNoOther(String name) {
    String sample = Rules.ALL.get(names().indexOf(name)).sampleLine();
    List<String> readers =
        Rules.ALL.stream().filter(rule -> rule.read(sample) != null).map(Rule::name).toList();

    assertThat(readers).first().isEqualTo(name);
    assertThat(readers.subList(1, readers.size())).isSubsetOf("failure.exception", "unread");
  }

  @ParameterizedTest
  @MethodSource("names")
  void aSampleCutAnywhereIsReadOrPassedOverButNeverThrows(String name) {
    String sample = Rules.ALL.get(names().indexOf(name)).sampleLine();
    String cuts =
        IntStream.rangeClosed(1, sample.length())
            .mapToObj(end -> sample.substring(0, end))
            .collect(Collectors.joining("\n"));

    assertThat(Logs.starts(cuts + "\n" + Logs.SERVING))
        .last()
        .extracting(start -> start.value(Metric.KV_CAPACITY_TOKENS))
        .isEqualTo(OptionalDouble.of(544_768));
  }

  @Test
  void aRelevantLineThatNoRuleReadsIsCounted() {
    Sink sink =
        Logs.read(
            Logs.SERVING
                + "INFO 03-09 11:20:05 [loggers.py:9] Mean generation throughput is 88 tok/s\n"
                + "INFO 03-09 11:20:06 [worker.py:9] To keep the same KV cache size as before, use 0.93\n");

    assertThat(sink.unreadLines()).isEqualTo(1);
    assertThat(Words.ENGLISH.text(sink.notes().get(0))).contains("line 4");
  }

  @Test
  void whatAPromptSaysIsNotRead() {
    Start start =
        Logs.only(
            Logs.SERVING
                + "INFO 03-09 11:20:01 [logger.py:4] Received request c-1: prompt: 'why CUDA out of memory?'\n"
                + "INFO 03-09 11:20:02 [logger.py:4] Received request c-2: prompt: '"
                + Logs.statistics("03-09 11:20:02", 9999));

    assertThat(start.failure()).isNull();
    assertThat(start.samples().size()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "wait.sh, '#!/bin/sh\nuntil grep -q \"Avg prompt throughput: \" x; do sleep 1; done\n'",
    "watch.py, 'import re\nFATAL = \"CUDA out of memory\"\n'",
    "notes.md, 'It failed with CUDA out of memory twice.\n'"
  })
  void scriptsAndNotesThatQuoteALogAreNotClaimed(String name, String text) throws IOException {
    assertThat(LogReaders.ALL.get(0).claim(Source.of(name, text))).isEqualTo(FormatReader.Claim.NO);
  }
}
