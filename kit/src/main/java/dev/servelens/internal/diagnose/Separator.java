package dev.servelens.internal.diagnose;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A setting whose values tell lost jobs from survivors.
 *
 * @param lost its values in the lost jobs, in ascending order
 * @param survived its values in the survivors that it tells apart
 * @param judged how many survivors state it
 */
public record Separator(String name, List<Object> lost, List<Object> survived, int judged) {
  /** With more settings than this tied, naming them all says nothing. */
  private static final int MOST = 3;

  /**
   * The settings that each do it alone; those that most survivors vouch for, canonical ones first.
   */
  static List<Separator> single(List<Settings> lost, List<Settings> survivors) {
    List<Separator> all =
        candidates(lost, survivors).stream()
            .map(name -> of(name, lost, survivors))
            .filter(each -> each.judged > 0 && each.isClean())
            .sorted(
                Comparator.comparingInt((Separator each) -> -each.judged)
                    .thenComparingInt(each -> each.lost.size()))
            .toList();
    return all.stream()
        .filter(each -> each.lost.size() <= all.get(0).lost.size())
        .limit(MOST)
        .toList();
  }

  /** Two settings, each with one value in all lost jobs, that no survivor has together. */
  static List<Separator> pair(List<Settings> lost, List<Settings> survivors) {
    List<Separator> fixed =
        candidates(lost, survivors).stream()
            .map(name -> of(name, lost, survivors))
            .filter(each -> each.lost.size() == 1 && each.judged == survivors.size())
            .toList();
    for (int i = 0; i < fixed.size(); i++) {
      for (Separator second : fixed.subList(i + 1, fixed.size())) {
        List<Separator> both = List.of(fixed.get(i), second);
        if (survivors.stream()
            .noneMatch(
                job -> both.stream().allMatch(each -> each.lost.contains(job.value(each.name))))) {
          return both;
        }
      }
    }
    return List.of();
  }

  /** A start that died early prints few settings, so one that is absent proves nothing. */
  private static List<String> candidates(List<Settings> lost, List<Settings> survivors) {
    return Settings.varying(Stream.concat(lost.stream(), survivors.stream()).toList()).stream()
        .filter(
            name -> Setting.partOf(name) != Setting.Part.TRIVIA && !name.equals(Setting.VARIANT))
        .filter(name -> lost.stream().allMatch(job -> job.has(name)))
        .toList();
  }

  private static Separator of(String name, List<Settings> lost, List<Settings> survivors) {
    int judged = (int) survivors.stream().filter(job -> job.has(name)).count();
    return new Separator(name, values(name, lost), values(name, survivors), judged);
  }

  private static List<Object> values(String name, List<Settings> jobs) {
    return jobs.stream()
        .flatMap(job -> Stream.ofNullable(job.value(name)))
        .distinct()
        .sorted(Values::compare)
        .toList();
  }

  /** Several numbers must lie on one side of the survivors', or any ids would do. */
  private boolean isClean() {
    boolean oneSided =
        lost.get(0) instanceof Number
            && (Values.compare(lost.get(0), survived.get(survived.size() - 1)) > 0
                || Values.compare(lost.get(lost.size() - 1), survived.get(0)) < 0);
    return lost.get(0) instanceof Number
        ? oneSided
        : lost.size() == 1 && !survived.contains(lost.get(0));
  }
}
