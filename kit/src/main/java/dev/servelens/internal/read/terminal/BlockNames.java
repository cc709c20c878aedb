package dev.servelens.internal.read.terminal;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names printed runs by the fewest words that keep those apart which the text keeps apart. */
final class BlockNames {
  private static final int LONGEST_PART = 56;

  /** The last parts are remarks, and the tool with its flags. */
  private static final int NO_LABELS = 2;

  /**
   * A run, and what the text says of it.
   *
   * @param parts by the kind of line that says it, the best names first
   * @param occasion differs between runs that are no repeats though the same words introduce them
   */
  record Said(BenchRun run, List<List<String>> parts, int occasion) {}

  private BlockNames() {}

  /** What the headings and labels above a run, and the flags of its command, say of it. */
  static Said said(BenchRun run, List<Signpost> path, List<String> flags, int occasion) {
    Function<Predicate<Signpost>, List<String>> words =
        wanted ->
            path.stream()
                .filter(wanted)
                .map(one -> Variants.withoutLoad(one.text(), run))
                .filter(text -> !text.isEmpty())
                .toList();
    List<List<String>> parts = new ArrayList<>();
    // A heading that tells of a side in many words is one, where there is none in few.
    Predicate<Signpost> side =
        path.stream().anyMatch(Signpost::isSide) ? Signpost::isSide : Signpost::tellsOfSide;
    parts.add(words.apply(side));
    parts.add(run.settings().text(Setting.VARIANT).stream().toList());
    IntStream.rangeClosed(1, 6)
        .forEach(level -> parts.add(words.apply(one -> one.level() == level && !side.test(one))));
    Stream.of(Signpost.Kind.BOLD, Signpost.Kind.LABEL, Signpost.Kind.REMARK)
        .forEach(kind -> parts.add(words.apply(one -> one.kind() == kind)));
    parts.add(Stream.concat(Stream.of(run.tool()), flags.stream()).toList());

    return new Said(
        run.withSettings(run.settings().only(name -> !name.equals(Setting.VARIANT))),
        parts,
        occasion);
  }

  /** The runs in their order. The sides of a change are always named, whatever else differs. */
  static List<BenchRun> named(List<Said> said, boolean note) {
    if (said.isEmpty()) {
      return List.of();
    }
    List<Said> all = comparable(said);
    List<Integer> kinds =
        new ArrayList<>(IntStream.range(0, all.get(0).parts.size()).boxed().toList());
    long apart = distinct(all, kinds);
    for (int kind = kinds.size() - 1; kind > 0; kind--) {
      Integer dropped = kinds.remove(kind);
      if (distinct(all, kinds) < apart) {
        kinds.add(kind, dropped);
      }
    }
    Map<String, String> names = names(all, kinds);
    boolean sided = all.stream().map(one -> one.parts.get(0)).distinct().count() > 1;
    List<BenchRun> runs = all.stream().map(Said::run).toList();
    // A script's titles are read as file names are. Each answer of llama.cpp's had a start of its
    // own.
    if (!note && !sided && runs.stream().noneMatch(run -> run.tool().equals(Tool.LLAMA_CLI.id()))) {
      return withNames(said, Variants.byLabel(runs, names));
    }
    List<BenchRun> needed = sided ? Variants.always(runs, names) : Variants.byName(runs, names);
    return withNames(
        said,
        needed.stream().anyMatch(run -> run.settings().has(Setting.VARIANT))
            ? withSiblings(
                needed,
                names(
                    all,
                    kinds.stream().filter(kind -> kind < all.get(0).parts.size() - 1).toList()))
            : ownNames(all).map(own -> Variants.always(runs, own)).orElse(needed));
  }

  /**
   * Where some go by their labels, so does each other server whose runs all have one short label.
   */
  private static List<BenchRun> withSiblings(List<BenchRun> runs, Map<String, String> names) {
    Map<Object, Set<String>> labels =
        runs.stream()
            .collect(
                Collectors.groupingBy(
                    run -> RunIdentity.of(run).configuration(),
                    Collectors.mapping(
                        run -> names.getOrDefault(run.id(), ""), Collectors.toSet())));
    return runs.stream()
        .map(
            run ->
                !run.settings().has(Setting.VARIANT)
                        && labels.getOrDefault(RunIdentity.of(run).configuration(), Set.of()).size()
                            == 1
                        && names.getOrDefault(run.id(), "").length() < LONGEST_PART * 2 / 3
                    ? Variants.always(List.of(run), names).get(0)
                    : run)
        .toList();
  }

  private static List<BenchRun> withNames(List<Said> said, List<BenchRun> named) {
    return IntStream.range(0, said.size())
        .mapToObj(
            i ->
                said.get(i)
                    .run
                    .withSettings(
                        said.get(i)
                            .run
                            .settings()
                            .with(named.get(i).settings().only(Setting.VARIANT::equals))))
        .toList();
  }

  /**
   * Where settings tell all apart, headings or labels that go with them one to one name them
   * better.
   */
  private static Optional<Map<String, String>> ownNames(List<Said> all) {
    Function<Said, Object> server = one -> RunIdentity.of(one.run).configuration();
    long servers = all.stream().map(server).distinct().count();
    return IntStream.range(0, all.get(0).parts.size() - NO_LABELS)
        .filter(
            kind ->
                servers > 1
                    && all.stream()
                        .allMatch(
                            one ->
                                one.parts.get(kind).size() == 1
                                    && one.parts.get(kind).get(0).length() < LONGEST_PART / 2)
                    && all.stream().map(one -> one.parts.get(kind)).distinct().count() == servers
                    && all.stream()
                            .map(one -> List.of(server.apply(one), one.parts.get(kind)))
                            .distinct()
                            .count()
                        == servers)
        .mapToObj(kind -> names(all, List.of(kind)))
        .findFirst();
  }

  /**
   * People show a command once, so what only some blocks state of their requests tells none apart.
   */
  private static List<Said> comparable(List<Said> all) {
    Set<String> stated = new HashSet<>(all.get(0).run.settings().names());
    all.forEach(one -> stated.retainAll(one.run.settings().names()));
    // A test of the prompt alone has no length of an answer, and so is another test.
    List<String> lengths = List.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN);
    if (all.stream()
        .allMatch(
            one ->
                lengths.stream().anyMatch(one.run.settings()::has)
                    && one.run.figure(Metric.REQUESTS_PER_S).isEmpty())) {
      stated.addAll(lengths);
    }
    // The length of a question that someone typed is no part of a design.
    if (all.stream().allMatch(one -> Surroundings.ANSWERS.contains(one.run.tool()))) {
      stated.remove(Setting.INPUT_LEN);
    }
    // The one value that some blocks have of these, the others may yet be given.
    Set<String> saidOnce =
        Stream.concat(
                Setting.SUBJECTS.stream(),
                Stream.of(Setting.ENGINE_VERSION, Setting.CONCURRENCY, Setting.REQUEST_RATE))
            .filter(
                name ->
                    all.stream()
                            .flatMap(one -> one.run.settings().text(name).stream())
                            .distinct()
                            .count()
                        == 1)
            .collect(Collectors.toSet());
    return all.stream()
        .map(
            one ->
                new Said(
                    one.run.withSettings(
                        one.run
                            .settings()
                            .only(
                                name ->
                                    stated.contains(name)
                                        || (Setting.partOf(name) != Setting.Part.WORKLOAD
                                            && !saidOnce.contains(name)))),
                    one.parts,
                    one.occasion))
        .toList();
  }

  /** By run id, the words of these kinds that not all have. */
  private static Map<String, String> names(List<Said> all, List<Integer> kinds) {
    Set<String> common = new HashSet<>(words(all.get(0), kinds));
    all.forEach(one -> common.retainAll(words(one, kinds)));
    Function<Said, String> brief =
        one ->
            words(one, kinds).stream()
                .filter(word -> !common.contains(word))
                .map(BlockNames::brief)
                .collect(Collectors.joining(" / "));
    Function<Said, Object> meaning = one -> List.of(words(one, kinds), one.occasion);
    // Runs that would pass for repeats under one name are numbered, each with the rest of its
    // block.
    Map<Object, List<Object>> meanings = new HashMap<>();
    Map<Object, Integer> ranks = new HashMap<>();
    for (Said one : all) {
      List<Object> alike =
          meanings.computeIfAbsent(
              List.of(RunIdentity.of(one.run), brief.apply(one)), key -> new ArrayList<>());
      if (!alike.contains(meaning.apply(one))) {
        alike.add(meaning.apply(one));
      }
      ranks.merge(meaning.apply(one), alike.indexOf(meaning.apply(one)), Math::max);
    }
    Map<String, String> names = new HashMap<>();
    for (Said one : all) {
      int rank = ranks.getOrDefault(meaning.apply(one), 0);
      names.put(
          one.run.id(), (brief.apply(one) + (rank == 0 ? "" : " [" + (rank + 1) + "]")).strip());
    }
    return names;
  }

  private static long distinct(List<Said> all, List<Integer> kinds) {
    return all.stream()
        .map(one -> List.of(RunIdentity.of(one.run), words(one, kinds)))
        .distinct()
        .count();
  }

  private static List<String> words(Said one, List<Integer> kinds) {
    return kinds.stream().flatMap(kind -> one.parts.get(kind).stream()).toList();
  }

  private static String brief(String words) {
    if (words.length() <= LONGEST_PART) {
      return words;
    }
    // The last sentence is the one that introduces the result, unless the first names its side.
    String last = words.replaceFirst("^.*(?:[.!?;] |, but |[。；])(?=.{12})", "");
    String kept = Side.of(words).equals(Side.of(last)) ? last : words;
    if (kept.length() <= LONGEST_PART) {
      return kept;
    }
    int blank = kept.lastIndexOf(' ', LONGEST_PART);
    String cut = kept.substring(0, blank > LONGEST_PART / 2 ? blank : LONGEST_PART) + "…";
    return Side.of(kept.substring(kept.lastIndexOf(' ') + 1))
        .filter(side -> Side.of(cut).isEmpty())
        .map(side -> side.name().toLowerCase(Locale.ROOT) + ": " + cut)
        .orElse(cut);
  }
}
