// What the shell shows of voices: offers about who is who, and the voices that are remembered.

export { offers } from "./Offers";
export { importPeople, rememberVoice } from "./people";
export { RememberedVoices } from "./RememberedVoices";
