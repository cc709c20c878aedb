package dev.servelens.internal.diagnose;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/**
 * The jobs lost to one cause.
 *
 * @param code stable, in snake case
 * @param survivors how many comparable jobs were not lost to it
 * @param separators the settings that tell the two apart; empty when none does
 * @param together whether the separators do so only in combination
 */
public record Cause(
    String code,
    Message label,
    List<Job> jobs,
    int survivors,
    List<Separator> separators,
    boolean together) {

  /** A cause that no setting can explain, such as a port in use. */
  static Cause unrelated(String code, Message label, List<Job> jobs) {
    return new Cause(code, label, jobs, 0, List.of(), false);
  }

  /** Survivors that served another model are left out, if any served the same. */
  static Cause against(String code, Message label, List<Job> jobs, List<Settings> survivors) {
    List<Settings> lost = jobs.stream().map(Job::settings).toList();
    List<Settings> alike =
        survivors.stream()
            .filter(
                job ->
                    lost.stream()
                        .anyMatch(each -> each.text(Setting.MODEL).equals(job.text(Setting.MODEL))))
            .toList();
    List<Settings> compared = alike.isEmpty() ? survivors : alike;
    List<Separator> single = Separator.single(lost, compared);
    List<Separator> pair =
        single.isEmpty() && lost.size() > 1 && !compared.isEmpty()
            ? Separator.pair(lost, compared)
            : List.of();
    return new Cause(
        code, label, jobs, compared.size(), single.isEmpty() ? pair : single, !pair.isEmpty());
  }
}
