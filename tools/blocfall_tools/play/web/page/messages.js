// What the page itself says: notices and challenges. All of it is set as text.

import { showLegend } from "./legend.js";

const byId = (id) => document.getElementById(id);
const notice = byId("notice");
const invitation = byId("invitation");
let facts = {};
let usualAnswer; // the invitation's button that Start presses

export function tell(text, link = "") {
  notice.querySelector("p").textContent = text;
  notice.hidden = false;
  const field = Object.assign(notice.querySelector("input"), { value: link, hidden: !link });
  if (link) field.select();
}

export function describe(words) {
  if (byId("words").textContent !== words) byId("words").textContent = words;
}

// The rig calls this at each new screen: see `Handheld._report`.
export function report(json) {
  facts = JSON.parse(json);
  document.body.dataset.screen = facts.screen;
  if (["play", "demo"].includes(facts.screen)) describe("");
  if (facts.screen === "play") notice.hidden = true;
  byId("status").textContent = facts.status ?? "";
  byId("share").hidden = !facts.link;
  showLegend(facts.keys, facts.buttons);
}

// Offers the challenge in the address. Once that is answered it leaves the address, or a reload
// would offer it again.
export function readLink(handheld) {
  const offer = JSON.parse(handheld.offer(location.hash.slice(1)));

  function close() {
    invitation.hidden = true;
    history.replaceState(null, "", location.pathname + location.search);
  }

  if (offer.problem) tell(`This link's challenge cannot be played: ${offer.problem}. Ask for it again.`);
  if (offer.begun) close();
  invitation.hidden = !offer.target;
  if (invitation.hidden) return;
  notice.hidden = true;
  byId("target").textContent = offer.target;
  byId("game").textContent = offer.game;
  byId("same").hidden = !offer.same;
  byId("different").hidden = offer.same;
  for (const fate of ["waits", "lost"]) byId(fate).hidden = offer.unfinished !== fate;
  byId("decline").onclick = close;
  byId("accept").onclick = () => {
    close();
    handheld.accept();
  };
  usualAnswer = byId(offer.unfinished === "lost" ? "decline" : "accept");
  usualAnswer.focus();
}

// While the invitation shows, it takes the keys. True if it has.
export function answersInvitation(key) {
  if (invitation.hidden) return false;
  if (["enter", "space", "pad:cw", "pad:new"].includes(key)) usualAnswer.click();
  if (["escape", "pad:ccw"].includes(key)) byId("decline").click();
  return true;
}

async function share() {
  const url = `${location.href.split(/[?#]/)[0]}#${facts.link}`;
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ text: `Can you beat ${facts.result} at Blocfall?`, url });
    } else {
      await navigator.clipboard.writeText(url);
      tell("The link is copied. Your friend gets the same pieces.", url);
    }
  } catch (error) {
    if (error.name !== "AbortError") tell("Copy this link, and send it to a friend.", url);
  }
}

byId("share").onclick = share;
notice.querySelector("button").onclick = () => (notice.hidden = true);
