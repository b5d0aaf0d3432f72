// Korean joins a particle to the word before it: 온실의 is 온실 and 의, and API를 is API and 를.
import { fold } from "./tokens";

const particles = fold(
  "이 가 을 를 은 는 의 에 에서 에게 에는 에도 에서는 에서도 와 과 도 만 로 으로 로는 으로는 부터 까지 보다 처럼 마다 이나 나",
).split(" ");
const plural = fold("들");
const endings = new Set([plural, ...particles, ...particles.map((particle) => plural + particle)]);

/** Folded text spells a syllable as its letters, of which these come first. */
const syllableStart = /[\u1100-\u1112]/g;

function syllablesOf(text: string): number {
  return text.match(syllableStart)?.length ?? 0;
}

/** A folded word without its particle. */
export function withoutParticle(word: string): string {
  if (syllablesOf(word) === 0) return word;
  const longest = Math.max(
    0,
    ...[...endings].filter((own) => word.endsWith(own) && own !== word).map((own) => own.length),
  );
  return word.slice(0, word.length - longest);
}

/**
 * Whether a term is a word with another particle, or with none. Any ending may follow all but the shortest words,
 * as a verb is its noun with one: 수정했습니다 is a form of 수정.
 */
export function isKoreanForm(term: string, word: string): boolean {
  if (term.search(syllableStart) < 0) return term === withoutParticle(word);
  const rest = term.slice(word.length);
  if (term.startsWith(word) && rest.search(syllableStart) === 0 && syllablesOf(word) !== 1) return true;
  const base = withoutParticle(word);
  // What looks like a particle may be the second half of a noun, as in 온도.
  const isBase = term === base && syllablesOf(base) !== 1;
  return (
    isBase ||
    (term.startsWith(base) && endings.has(term.slice(base.length))) ||
    (term.startsWith(word) && endings.has(rest))
  );
}
