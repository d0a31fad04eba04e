// What the page itself says: notices, a crash, and challenges. All of it is set as text.

const byId = (id) => document.getElementById(id);
const notice = byId("notice");
const invitation = byId("invitation");
let facts = {};

export function tell(text, link = "") {
  notice.querySelector("p").textContent = text;
  notice.hidden = false;
  const field = Object.assign(notice.querySelector("input"), { value: link, hidden: !link });
  if (link) field.select();
}

export function tellOfCrash(error) {
  console.error(error);
  document.body.dataset.screen = "crash";
  byId("cause").textContent = String(error.message).trim().split("\n").pop();
  byId("crash").hidden = false;
  byId("restart").focus();
}

export function describe(words) {
  if (byId("words").textContent !== words) byId("words").textContent = words;
}

// The rig calls this at each new screen: see `Handheld._report`.
export function report(json) {
  facts = JSON.parse(json);
  document.body.dataset.screen = facts.screen;
  if (["play", "demo"].includes(facts.screen)) describe("");
  byId("progress").textContent = facts.progress ?? "";
  byId("share").hidden = !facts.link;
  byId("licences").hidden = Boolean(facts.link || facts.progress);
}

// Offers the challenge in the address, unless it is the game in hand.
export function readLink(handheld) {
  handheld.suspend();
  const problem = handheld.offer(location.hash.slice(1));
  if (problem) tell(`This link's challenge cannot be played: ${problem}. Ask for it again.`);
  invitation.hidden = !facts.challenge || Boolean(facts.progress && facts.unfinished);
  if (invitation.hidden) return;
  byId("target").textContent = facts.target;
  byId("game").textContent = facts.challenge;
  byId("replaces").hidden = !facts.unfinished;
  byId("accept").onclick = () => {
    invitation.hidden = true;
    handheld.accept();
  };
  byId("decline").onclick = () => {
    invitation.hidden = true;
    history.replaceState(null, "", location.pathname + location.search);
    handheld.offer("");
  };
  byId("accept").focus();
}

// While the invitation shows, it takes the keys. True if it has.
export function answersInvitation(key) {
  if (invitation.hidden) return false;
  if (["enter", "space", "pad:cw", "pad:new"].includes(key)) byId("accept").click();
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
byId("restart").onclick = () => location.reload();
notice.querySelector("button").onclick = () => (notice.hidden = true);
