package dev.servelens.internal.shape;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes one study of several. Runs of different studies are never repeats of each other. */
public final class Joined {
  private Joined() {}

  /** Each is known by its title; one that is itself joined keeps the names of its parts. */
  public static Dataset of(List<Dataset> parts) {
    Set<String> taken = new HashSet<>();
    Set<String> files = new HashSet<>();
    List<String> titles = new ArrayList<>();
    List<Fact> facts = new ArrayList<>();
    Map<String, String> names = new HashMap<>();
    Wishes wishes = Wishes.NONE;
    for (Dataset part : parts) {
      List<String> inner =
          Stream.concat(
                  part.runs().stream().map(BenchRun::settings),
                  part.starts().stream().map(Start::settings))
              .flatMap(each -> each.text(Setting.STUDY).stream())
              .distinct()
              .toList();
      boolean joined = !inner.isEmpty() && Collections.disjoint(inner, taken);
      String title = part.title();
      for (int n = 2; taken.contains(title); n++) {
        title = part.title() + " " + n;
      }
      taken.addAll(joined ? inner : List.of(title));
      titles.add(title);
      String prefix = joined ? "" : title + ": ";
      List<Fact> own = labelled(part, title, joined, files);
      Dataset relabelled = Dataset.of("", Wishes.NONE, own);
      for (int i = 0; i < part.runs().size(); i++) {
        names.put(relabelled.runs().get(i).id(), prefix + part.configOf(part.runs().get(i)));
      }
      for (int i = 0; i < part.starts().size(); i++) {
        names.put(
            Naming.startKey(relabelled.starts().get(i)),
            prefix + part.configOf(part.starts().get(i)));
      }
      wishes =
          wishes.over(
              part.wishes()
                  .withBaseline(
                      part.baseline().map(config -> prefix + config.name()).orElse(null)));
      facts.addAll(own);
    }
    return Naming.of(Dataset.of(String.join(" + ", titles), wishes, facts), names);
  }

  /**
   * Its records under ids of their own. A file that an earlier part has too gets the title in
   * front.
   */
  private static List<Fact> labelled(
      Dataset part, String title, boolean joined, Set<String> earlier) {
    Map<String, String> renamed = new HashMap<>();
    List<String> files = part.facts(InputFile.class).stream().map(InputFile::file).toList();
    files.stream()
        .filter(earlier::contains)
        .forEach(file -> renamed.put(file, title + ": " + file));
    earlier.addAll(files);
    String folder = joined ? "" : title + "/";
    Stream.concat(
            part.whole().runs().stream().map(BenchRun::id),
            part.facts(Doubt.class).stream().flatMap(each -> each.runs().stream()))
        .forEach(id -> renamed.put(id, folder + id));
    Relabelling relabelling = new Relabelling(renamed);
    Function<Settings, Settings> marked =
        settings ->
            joined
                ? settings
                : settings.toBuilder()
                    .put(
                        Setting.STUDY,
                        title + settings.text(Setting.STUDY).map("/"::concat).orElse(""),
                        Basis.USER,
                        Origin.NONE)
                    .build();
    List<Fact> facts = new ArrayList<>();
    for (Fact old : part.facts()) {
      Fact fact = relabelling.of(old);
      if (fact instanceof BenchRun run) {
        facts.add(run.withSettings(marked.apply(run.settings())));
      } else if (fact instanceof Start start) {
        facts.add(start.withSettings(marked.apply(start.settings())));
      } else if (old instanceof InputFile was && fact instanceof InputFile file) {
        facts.add(
            new InputFile(
                file.file(),
                folder + was.path(),
                file.format(),
                file.status(),
                file.notes(),
                file.unreadLines()));
      } else {
        facts.add(fact);
      }
    }
    return facts;
  }
}
