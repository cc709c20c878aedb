package dev.servelens.internal.read.terminal;

import java.util.ArrayList;
import dev.servelens.internal.record.BenchRun;
import java.util.stream.Collectors;
import java.util.function.Function;
import java.util.HashMap;
import java.util.HashSet;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import dev.servelens.internal.record.RunIdentity;
import java.util.Set;
import dev.servelens.internal.vocabulary.Setting;
import java.util.stream.Stream;
import dev.servelens.internal.record.Variants;
/** Names printed runs by the fewest words that keep those apart which the text keeps apart. */
final class BlockNames {
  private static final int LONGEST_PART = 56;

  /**
   * A run, and what the text says of it.
   *
   * @param parts by the kind of line that says it, the best names first
   */
  record Said(BenchRun run, List<List<String>> parts) {}

  private BlockNames() {}

  /**
   * @param flags of its command
   * @param place its line, where it may be of any of several commands
   */
  static Said said(BenchRun run, List<Signpost> path, List<String> flags, List<String> place) {
    Function<Predicate<Signpost>, List<String>> words =
        wanted ->
            path.stream()
                .filter(wanted)
                .map(one -> Variants.stem(one.text(), run))
                .filter(text -> !text.isEmpty())
                .toList();
    List<List<String>> parts = new ArrayList<>();
    parts.add(words.apply(Signpost::isSide));
    parts.add(run.settings().text(Setting.VARIANT).stream().toList());
    IntStream.rangeClosed(1, 6).forEach(level -> parts.add(words.apply(one -> one.level() == level && !one.isSide())));
    Stream.of(Signpost.Kind.BOLD, Signpost.Kind.LABEL, Signpost.Kind.REMARK)
        .forEach(kind -> parts.add(words.apply(one -> one.kind() == kind)));
    parts.add(flags);
    parts.add(place);
    return new Said(run.withSettings(run.settings().only(name -> !name.equals(Setting.VARIANT))), parts);
  }

  /** The runs in their order. The sides of a change are always named, whatever else differs. */
  static List<BenchRun> named(List<Said> all) {
    if (all.isEmpty()) {
      return List.of();
    }
    List<Integer> kinds = new ArrayList<>(IntStream.range(0, all.get(0).parts.size()).boxed().toList());
    long apart = distinct(all, kinds);
    for (int kind = kinds.size() - 1; kind > 0; kind--) {
      Integer dropped = kinds.remove(kind);
      if (distinct(all, kinds) < apart) {
        kinds.add(kind, dropped);
      }
    }
    Set<String> common = new HashSet<>(words(all.get(0), kinds));
    all.forEach(one -> common.retainAll(words(one, kinds)));
    Map<String, List<String>> meanings = new HashMap<>();
    Map<String, String> names = new HashMap<>();
    for (Said one : all) {
      List<String> own = words(one, kinds).stream().filter(word -> !common.contains(word)).toList();
      String brief = own.stream().map(BlockNames::brief).collect(Collectors.joining(" / "));
      boolean taken = !meanings.computeIfAbsent(brief, key -> own).equals(own);
      names.put(one.run.id(), taken ? brief + " " + Integer.toHexString(own.hashCode() & 0xfff) : brief);
    }
    boolean sided = all.stream().map(one -> one.parts.get(0)).distinct().count() > 1;
    List<BenchRun> runs = all.stream().map(Said::run).toList();
    return sided ? Variants.always(runs, names) : Variants.byLabel(runs, names);
  }

  private static long distinct(List<Said> all, List<Integer> kinds) {
    return all.stream().map(one -> List.of(RunIdentity.of(one.run), words(one, kinds))).distinct().count();
  }

  private static List<String> words(Said one, List<Integer> kinds) {
    return kinds.stream().flatMap(kind -> one.parts.get(kind).stream()).toList();
  }

  private static String brief(String words) {
    int blank = words.lastIndexOf(' ', LONGEST_PART);
    return words.length() <= LONGEST_PART
        ? words
        : words.substring(0, blank > LONGEST_PART / 2 ? blank : LONGEST_PART) + "…";
  }
}
