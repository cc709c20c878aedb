package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.Posts;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.launch.Overviews;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads each author's posts of a thread as a document of its own. */
final class Threads {
  private Threads() {}

  /** Runs that only their authors tell apart are named after them. */
  static void read(Source source, List<Posts.Voice> voices, ReadOptions options, Sink sink)
      throws IOException {
    List<BenchRun> runs = new ArrayList<>();
    Map<String, String> authors = new HashMap<>();
    int positions = 0;
    int starts = 0;
    for (Posts.Voice voice : voices) {
      Source part = source.excerpt(voice.text(), positions);
      Sink own = new Sink();
      positions += Worklog.read(part, voice.text(), starts, options, own);
      starts = own.facts(Start.class).stream().mapToInt(Start::number).max().orElse(starts);
      for (Fact fact : own.facts()) {
        if (fact instanceof BenchRun run) {
          runs.add(run);
          authors.put(run.id(), voice.author().isEmpty() ? "" : "@" + voice.author());
        } else {
          sink.add(fact);
        }
      }
      own.formats().forEach(sink::format);
      own.notes().forEach(sink::damaged);
      if (!own.formats().isEmpty()) {
        Overviews.of(part).map(said -> said.ofLines(voice.lines())).ifPresent(sink::add);
      }
    }
    runs.sort(Comparator.comparingInt(run -> run.origin().line()));
    Variants.byAuthor(runs, authors).forEach(sink::add);
  }
}
